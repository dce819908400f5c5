package dev.successor.core.permit;

import dev.successor.api.ActionPolicy;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.core.handoff.Handoff;
import dev.successor.spi.Actuator;
import dev.successor.spi.Authority;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Decider;
import dev.successor.spi.Region;
import java.util.List;
import java.util.Optional;

/**
 * All that a host chose for one run.
 *
 * @param task what to do
 * @param handoff the file that the task came in
 * @param attempt the host's name for this try
 * @param executionContext the digest of a record of the host's own
 * @param policy which actions are accepted
 * @param sites the origins lent to the page
 * @param secrets what the model may type unseen
 * @param loans the files lent to the page
 * @param actuator the computer
 * @param supplier the model, or none when the host drives
 * @param decider the model that a host-driven session may consult
 * @param authority the host's veto
 * @param model retries, money and the shape of the result
 */
public record Terms(
    Task task,
    Optional<Handoff> handoff,
    Optional<String> attempt,
    Optional<String> executionContext,
    ActionPolicy policy,
    List<Site> sites,
    List<Secret> secrets,
    Region region,
    Loans loans,
    Actuator actuator,
    Optional<ComputerSupplier> supplier,
    Optional<Decider> decider,
    Optional<Authority> authority,
    ModelTerms model) {}
