// The page's words. The server puts them in `parobotsText`, from the same catalogues that it uses itself.
const { messages, names, rules } = globalThis.parobotsText;
const RUSSIAN_FORMS = { one: 0, few: 1, many: 2, other: 1 };
const russianPlurals = new Intl.PluralRules("ru");

export const language = document.documentElement.lang;

function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
}

function translate(key, english, values = {}) {
  return fill(messages[key]?.[0] ?? english, values);
}

export const _ = (message, values) => translate(message, message, values);

export const pgettext = (context, message, values) => translate(`${context}\x04${message}`, message, values);

export const ngettext = (singular, plural, n, values = {}) => {
  const russian = messages[singular]?.[RUSSIAN_FORMS[russianPlurals.select(n)]];
  return fill(russian ?? (n === 1 ? singular : plural), { n, ...values });
};

export function nameOf(kind, key) {
  return names[kind][key] ?? key;
}

export function ruleTitle(id) {
  return rules[id] ?? id;
}
