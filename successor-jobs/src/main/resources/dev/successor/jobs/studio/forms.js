// The forms' fields: which are at fault and why, and what has been typed into them for one revision.

import { Failure } from './api.js';
import { $, fill } from './dom.js';
import { reason } from './views.js';

/** The field to mend, for each cause that the server can find in one. */
const FIELD_OF = {
  bad_job_id: 'job-id', no_job: 'job-id', other_job: 'job-id',
  bad_worker: 'worker', other_worker: 'worker',
  bad_transaction: 'transaction', no_transaction: 'transaction', failed_transaction: 'transaction',
  other_parties: 'transaction', no_assignment: 'transaction',
  other_spec: 'spec',
};
const JOB_FORMS = ['start', 'review', 'reconcile'];
const DRAFTED = { 'approve': 'checked', 'reject': 'checked', 'review-note': 'value', 'reconcile-note': 'value' };
let loaded = null;

export const fieldOf = (failure) => FIELD_OF[failure.cause?.name];

function isFilled(field) {
  if (field.type === 'radio') return field.form.elements[field.name].value !== '';
  return field.type === 'checkbox' ? field.checked : field.value.trim() !== '';
}

/** Returns a fault for each required field of a form that is empty, in the form's order. */
export const missing = (form) =>
  Object.fromEntries(
    [...$(form).querySelectorAll('[data-required]')]
      .filter((field) => !isFilled(field))
      .map((field) => [field.id, new Failure(field.dataset.required)]));

/** Shows each fault under its field, and no others. */
export function showFaults(faults) {
  for (const slot of document.querySelectorAll('.fault')) {
    const field = slot.id.replace(/-fault$/, '');
    fill(slot.id, faults[field] && reason(faults[field]));
    $(field).ariaInvalid = faults[field] ? 'true' : null;
  }
}

/** Takes an edit: its form's draft is kept, and what was said against the field is void. */
export function edited(desk, { id, type, form }) {
  if (id in DRAFTED) {
    for (const [field, part] of Object.entries(DRAFTED)) desk.draft[field] = $(field)[part];
  }
  delete desk.faults[type === 'radio' ? 'approve' : id];
  // The chain's verdict was on all the fields of an admission together.
  if (form?.id === 'admit') {
    desk.problem = null;
    for (const [field, fault] of Object.entries(desk.faults)) if (fieldOf(fault)) delete desk.faults[field];
  }
}

/** Fills the job's forms from a desk's draft, unless they hold it. A tick is never filled in. */
export function load({ draft }) {
  if (draft === loaded) return;
  loaded = draft;
  for (const form of JOB_FORMS) $(form).reset();
  for (const [field, value] of Object.entries(draft)) $(field)[DRAFTED[field]] = value;
}
