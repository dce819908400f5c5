// What a reload keeps: the language and the open job, both in the page's address. Never the token.

const BINDING = '@supplier-browser:';

const recall = (name, pattern) => new URLSearchParams(location.search).get(name)?.match(pattern)?.[0];

function keep(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, '', url);
}

export const language = () => recall('lang', /^(en|fr)$/) ?? (navigator.language.startsWith('fr') ? 'fr' : 'en');

export const keepLanguage = (code) => keep('lang', code);

export function job() {
  const name = recall('job', /^[0-9a-f]{64}$/);
  return name ? BINDING + name : null;
}

export const keepJob = (binding) => keep('job', binding?.replace(BINDING, ''));
