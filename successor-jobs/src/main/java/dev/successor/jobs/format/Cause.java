package dev.successor.jobs.format;

import static dev.successor.api.ErrorCode.CONFLICT;
import static dev.successor.api.ErrorCode.INVALID_INPUT;
import static dev.successor.api.ErrorCode.NOT_FOUND;
import static dev.successor.api.ErrorCode.PAUSED;
import static dev.successor.api.ErrorCode.PERMIT_MISMATCH;
import static dev.successor.api.ErrorCode.SERVICE_UNAVAILABLE;
import static dev.successor.api.ErrorCode.VERIFICATION_FAILED;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Why an operator's request is refused, in English with named blanks. A refusal carries its cause's
 * name and values, from which the studio words it in French and finds the field at fault. Each
 * method takes the values in the order of the blanks.
 */
public enum Cause {
  // Where a problem lies.
  IN_PART(INVALID_INPUT, "{part}"),
  IN_QUOTE(INVALID_INPUT, "quote {number}"),

  // Files and their fields.
  NO_FILE(INVALID_INPUT, "there is no such file"),
  FOLDER(INVALID_INPUT, "this is a folder, not a file"),
  UNREADABLE(INVALID_INPUT, "the file cannot be read ({exception})"),
  TOO_LARGE(INVALID_INPUT, "the content is larger than {bytes} bytes"),
  NOT_JSON(INVALID_INPUT, "it is not a JSON object"),
  BAD_JSON(INVALID_INPUT, "the JSON is wrong at line {line}, column {column}"),
  UNKNOWN_FIELD(INVALID_INPUT, "unknown field {field}; the fields are {known}"),
  NOT_TEXT(INVALID_INPUT, "{field} must be a string"),
  NOT_OBJECT(INVALID_INPUT, "{field} must be an object"),
  NOT_LIST(INVALID_INPUT, "{field} must be a list of objects"),
  NOT_IN_RANGE(INVALID_INPUT, "{field} must be an integer from {min} to {max}"),
  NOT_POSITIVE(INVALID_INPUT, "{field} must be an integer of at least 1"),
  NOT_A_CHOICE(INVALID_INPUT, "{field} must be {choices}"),
  NOT_HEX(INVALID_INPUT, "{field} must be {digits} hex digits"),
  NOT_PREFIXED_HEX(INVALID_INPUT, "{field} must be 0x and {digits} hex digits"),

  // The spec.
  BYTE_ORDER_MARK(
      INVALID_INPUT,
      "the spec starts with a byte order mark; its exact bytes are committed, so save it as UTF-8 without one"),
  QUOTE_COUNT(INVALID_INPUT, "quotes must list 1 to {max} suppliers, but lists {count}"),
  BAD_SUPPLIER(
      INVALID_INPUT,
      "{field} must be 1 to 80 ASCII letters, digits, spaces, - and _, starting with a letter or digit"),
  SUPPLIER_TWICE(INVALID_INPUT, "supplier {supplier} is listed twice"),
  OTHER_QUANTITY(INVALID_INPUT, "quantity must be the same in every quote"),
  BAD_LIMIT(INVALID_INPUT, "{field} must be an integer within an inline task's limits"),

  // The profiles.
  BAD_IMAGE(
      INVALID_INPUT,
      "{field} must be sha256: and 64 lowercase hex digits, as scripts/setup prints it"),
  BAD_KEY_ENV(
      INVALID_INPUT,
      "{field} must be the name of a variable, such as OPENAI_API_KEY, and never the key"),
  BAD_MODEL(INVALID_INPUT, "model must be a model's name"),
  BAD_BASE_URL(INVALID_INPUT, "base_url must be an https URL, or an http one on loopback"),
  BAD_RPC_URL(
      INVALID_INPUT,
      "rpc_url must be an http or https URL, with no spaces and at most 2,048 characters"),
  RPC_URL_EXTRAS(INVALID_INPUT, "rpc_url must have no user, password, query or fragment"),
  RPC_URL_PLAIN(
      INVALID_INPUT, "rpc_url must use https, unless it is on loopback and chain_id is not 1"),
  FIXTURE_ELSEWHERE(
      INVALID_INPUT, "scope {scope} needs an rpc_url on loopback and a chain_id other than 1"),
  OTHER_TOKEN(INVALID_INPUT, "on chain 1 the token must be {address}"),
  ZERO(INVALID_INPUT, "{field} must not be zero"),

  // What an operator types.
  BAD_JOB_ID(
      INVALID_INPUT, "the job ID must be a decimal number from 1 to 2^256-1, with no leading zero"),
  BAD_WORKER(INVALID_INPUT, "the worker must be 0x and 40 hex digits"),
  BAD_TRANSACTION(INVALID_INPUT, "the assignment transaction must be 0x and 64 hex digits"),
  BLANK_NOTE(INVALID_INPUT, "the note must not be blank"),
  LONG_NOTE(INVALID_INPUT, "the note must have at most 2,000 characters"),

  // The node.
  NODE_UNREACHABLE(
      SERVICE_UNAVAILABLE,
      "the node at {node} could not be reached ({exception}); check it and rpc_url"),
  NODE_SILENT(SERVICE_UNAVAILABLE, "the node at {node} did not answer {method} within {seconds} s"),
  NODE_STATUS(
      SERVICE_UNAVAILABLE, "the node at {node} answered {method} with HTTP status {status}"),
  NODE_ERROR(SERVICE_UNAVAILABLE, "the node at {node} answered {method} with error {code}"),
  NODE_FLOOD(SERVICE_UNAVAILABLE, "the node at {node} answered {method} with over {bytes} bytes"),
  NODE_MALFORMED(SERVICE_UNAVAILABLE, "the node at {node} gave a malformed answer: {detail}"),

  // The chain and the market.
  OTHER_CHAIN(CONFLICT, "the node is on chain {actual}, and the profile is for {expected}"),
  NOTHING_CONFIRMED(CONFLICT, "no block has {confirmations} confirmations yet"),
  NO_BLOCK(CONFLICT, "the node has no block {block}"),
  OTHER_BLOCK(CONFLICT, "the node gave another block for number {block}"),
  REORGANIZED(CONFLICT, "the chain was reorganized during the check; try again"),
  NO_CONTRACT(CONFLICT, "there is no {contract} contract at {address}"),
  OTHER_CODE(CONFLICT, "the {contract} contract's code is not the code that the profile pins"),
  OTHER_CONTRACT(
      CONFLICT, "the market uses {address} as its {contract} contract, not the pinned one"),
  OTHER_VERSION(
      CONFLICT, "the registry is the wrong version: it is version {version}, not version 2"),
  NO_FUNCTION(
      CONFLICT,
      "the {contract} contract is the wrong version: it has no {function}, which a market of version 2 with modules has"),
  REGISTRY_PAUSED(CONFLICT, "the registry is paused"),
  OTHER_DECIMALS(CONFLICT, "the token does not have {decimals} decimals"),

  // The job on the chain.
  NO_JOB(
      CONFLICT,
      "there is no job {job} in the registry at block {block}, the newest that is confirmed"),
  UNASSIGNED(
      CONFLICT, "job {job} is assigned to nobody at block {block}, the newest that is confirmed"),
  HAS_RESULT(CONFLICT, "job {job} already holds a result on the chain"),
  CANCELLED(CONFLICT, "job {job} was cancelled on the chain"),
  NO_ASSIGNMENT_TIME(CONFLICT, "job {job} has no time of assignment"),
  OTHER_WORKER(CONFLICT, "job {job} is assigned to {worker}"),
  OTHER_SPEC(
      CONFLICT,
      "job {job} commits the spec {committed}, and this one is {given}; every byte counts, line endings included"),
  TOO_LATE(CONFLICT, "job {job}'s deadline has passed; it was {deadline}"),
  OTHER_RESULT(CONFLICT, "job {job} already holds another result on the chain: {hash}"),

  // The transaction that assigned it.
  NO_TRANSACTION(CONFLICT, "the chain has no transaction {hash}"),
  FAILED_TRANSACTION(CONFLICT, "the assignment transaction failed"),
  OTHER_PARTIES(CONFLICT, "the transaction is not one from the worker to the registry"),
  UNCONFIRMED(CONFLICT, "the transaction is not confirmed yet"),
  NO_ASSIGNMENT(CONFLICT, "the transaction did not log exactly one assignment"),
  OTHER_JOB(
      CONFLICT,
      "the job ID and the transaction disagree: the transaction assigned another job, {assigned}, and not {job}"),
  OTHER_ASSIGNEE(CONFLICT, "the transaction assigned the job to another worker"),
  MALFORMED_LOG(CONFLICT, "the assignment's log is malformed"),
  REMOVED_LOG(CONFLICT, "the assignment's log may have been removed by a reorganization"),
  STRAY_LOG(CONFLICT, "the assignment's log belongs to another transaction or block"),

  // The job in the journal.
  NO_BINDING(NOT_FOUND, "there is no binding {binding} in this journal; check it and the home"),
  NO_REVISION(NOT_FOUND, "job {job} has no revision {revision}"),
  NO_SCREENSHOT(NOT_FOUND, "there is no screenshot {index}"),
  ALL_PAUSED(PAUSED, "all runs are paused; unpause to admit work"),
  OTHER_PERMIT(
      PERMIT_MISMATCH,
      "the permit is for another job, revision or profile; prepare again, and have the result approved"),
  OTHER_STATE(CONFLICT, "job {job} is {state}, and to {operation} it must be {allowed}"),
  CHANGED(CONFLICT, "job {job} changed meanwhile; inspect what it says now"),
  OTHER_REVISION(CONFLICT, "job {job} is not at revision {revision}; inspect what it says now"),
  OTHER_RESULT_HASH(CONFLICT, "job {job} has another result hash; inspect what it says now"),
  OTHER_PROFILE(
      CONFLICT, "job {job} was admitted under another jobs-v0-profile.json; restore that one"),
  OTHER_ASSIGNMENT(CONFLICT, "job {job} was admitted with another {field}"),
  STOPPED_EARLY(
      CONFLICT, "job {job} was stopped or changed before this attempt began; nothing ran"),
  NOT_ENDED(
      CONFLICT,
      "job {job} has a run that has not ended; let it end, or if its process has died, recover run {run} with jobs recover"),
  NOT_GONE(CONFLICT, "job {job} may still have a container; recover run {run} with jobs recover"),
  NOTHING_TO_RECOVER(
      CONFLICT, "job {job} has no attempt that died or is quarantined; to end a live one, stop it"),
  NO_MORE_ATTEMPTS(CONFLICT, "job {job} has had its {count} reconciliations"),
  EDITED_RECORD(
      VERIFICATION_FAILED, "the journal's record of {binding} was changed after it was signed"),
  FOREIGN_RECORD(
      VERIFICATION_FAILED, "the journal's record of {binding} does not bear this host's signature"),
  EDITED_FILE(VERIFICATION_FAILED, "{file} is not the file that the run recorded");

  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

  private final ErrorCode code;
  private final String english;

  Cause(ErrorCode code, String english) {
    this.code = code;
    this.english = english;
  }

  /** Returns the refusal. */
  public SuccessorException refusal(Object... values) {
    return new SuccessorException(
        code, message(values), new Explanation(json(values).build(), null));
  }

  /** Refuses unless the condition holds. */
  public void unless(boolean condition, Object... values) {
    if (!condition) {
      throw refusal(values);
    }
  }

  /** Makes a check of the library's, and names this as the cause if it fails. Its message stays. */
  public <T> T naming(Supplier<T> check, Object... values) {
    try {
      return check.get();
    } catch (SuccessorException e) {
      throw of(e, values);
    }
  }

  /** Returns a refusal of the library's with this as its cause. */
  SuccessorException of(SuccessorException e, Object... values) {
    return new SuccessorException(
        e.code(), e.getMessage(), new Explanation(json(values).build(), e));
  }

  /** Reads a part of some input, and says which part if it is refused. */
  public <T> T around(Supplier<T> reading, Object... values) {
    try {
      return reading.get();
    } catch (SuccessorException e) {
      Throwable cause =
          Explanation.of(e)
              .<Throwable>map(inner -> new Explanation(json(values).put("inner", inner).build(), e))
              .orElse(e);
      throw new SuccessorException(e.code(), message(values) + ": " + e.getMessage(), cause);
    }
  }

  /** Returns the names of the blanks, in order. */
  public List<String> blanks() {
    return BLANK.matcher(english).results().map(blank -> blank.group(1)).toList();
  }

  private String message(Object... values) {
    Iterator<Object> next = List.of(values).iterator();
    return BLANK.matcher(english).replaceAll(blank -> Matcher.quoteReplacement(spell(next.next())));
  }

  private static String spell(Object value) {
    if (value instanceof List<?> choices) {
      return choices.stream().map(Cause::spell).collect(Collectors.joining(" or "));
    }
    return value instanceof Integer count
        ? String.format(Locale.ROOT, "%,d", count)
        : value.toString();
  }

  private JsonObject.Builder json(Object... values) {
    JsonObject.Builder named = JsonObject.builder();
    Iterator<Object> next = List.of(values).iterator();
    for (String blank : blanks()) {
      Object value = next.next();
      // A count or a list is the page's to spell. Anything else is a name, in any language.
      named.put(
          blank, value instanceof Integer || value instanceof List ? value : value.toString());
    }
    return JsonObject.builder().put("name", this).put("values", named.build());
  }
}
