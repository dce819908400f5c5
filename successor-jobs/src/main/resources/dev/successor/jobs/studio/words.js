// The language of the page, and its numbers and dates.

import en from './en.js';
import frCauses from './fr-causes.js';
import fr from './fr.js';

const LANGUAGES = { en, fr };
let language = 'en';

const fillIn = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => spell(values[name]));

function spell(value) {
  if (Array.isArray(value)) return new Intl.ListFormat(language, { type: 'disjunction' }).format(value);
  return typeof value === 'number' ? number(value) : value;
}

/** Returns a text, with each {name} in it replaced. */
export const t = (key, values = {}) => fillIn(LANGUAGES[language][key], values);

const inFrench = ({ name, values, inner }) => fillIn(frCauses[name], values) + (inner ? inFrench(inner) : '');

/** Words the cause of one of the server's refusals as a sentence, if it can in this language. */
export function explain({ error, cause }) {
  const text = language === 'en' ? error : cause && inFrench(cause);
  if (!text) return null;
  // A field's or a file's name keeps its case.
  const sentence = /^\p{Ll}+[ ’](?!must )/u.test(text);
  return (sentence ? text[0].toUpperCase() + text.slice(1) : text) + (/[.!?]$/.test(text) ? '' : '.');
}

export const knows = (key) => Object.hasOwn(en, key);

export const number = (value) => new Intl.NumberFormat(language).format(value);

export const days = (count) => t(count === 1 ? 'day' : 'days', { count: number(count) });

/** Spells a chain's time. A contract can hold one that no calendar reaches. */
export function time(seconds) {
  const date = new Date(Number(seconds) * 1000);
  return Number.isNaN(date.getTime())
    ? String(seconds)
    : date.toLocaleString(language, { dateStyle: 'long', timeStyle: 'long' });
}

/** Translates every fixed text of the page. */
export function speak(code) {
  language = code;
  document.documentElement.lang = code;
  for (const e of document.querySelectorAll('[data-t]')) e.textContent = t(e.dataset.t);
  for (const e of document.querySelectorAll('[data-label]')) e.ariaLabel = t(e.dataset.label);
  for (const other of Object.keys(LANGUAGES)) document.getElementById(other).ariaPressed = other === code;
}
