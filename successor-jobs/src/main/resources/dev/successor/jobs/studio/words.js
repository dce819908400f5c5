// The language of the page, and its numbers and dates.

import en from './en.js';
import fr from './fr.js';

const LANGUAGES = { en, fr };
let language = 'en';

/** Returns a text, with each {name} in it replaced. */
export const t = (key, values = {}) =>
  LANGUAGES[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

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
  document.title = t('title');
  for (const e of document.querySelectorAll('[data-t]')) e.textContent = t(e.dataset.t);
  for (const e of document.querySelectorAll('[data-label]')) e.ariaLabel = t(e.dataset.label);
  for (const other of Object.keys(LANGUAGES)) document.getElementById(other).ariaPressed = other === code;
}
