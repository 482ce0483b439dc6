// Plain HTML to nodes and back, for `innerHTML` and its kin.
'use strict';
const kernel = require('kernel');
const { append, setAttribute } = require('browser/dom/edit');
const { Comment, DocumentFragment, Text } = require('browser/dom/node');
const { COMMENT, TEXT, read, tagOf } = require('browser/dom/state');
const { createElement } = require('browser/dom/tags');

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const RAW_TEXT = /^(script|style)$/;
const TEXT_ONLY = /^(script|style|textarea|title)$/;
const OPTIONAL_END = /^(p|li|dt|dd|option|td|th|tr|thead|tbody|tfoot)$/;
const BLOCK =
  /^(address|article|aside|blockquote|details|div|dl|fieldset|figure|footer|form|h[1-6r]|header|li|main|nav|ol|p|pre|section|table|ul)$/;
const TABLE_PART = /^(td|th|tr|thead|tbody|tfoot)$/;
const TABLE_FRAME = /^(table|tr|thead|tbody|tfoot)$/;
// The standard has rules of its own for these.
const SPECIAL = /^(html|head|body|svg|math|template|noscript|col)$/;

/** For an open element with an optional end tag: the start tags that end it. */
const ENDED_BY = {
  __proto__: null,
  p: BLOCK,
  li: /^li$/,
  dt: /^d[td]$/,
  dd: /^d[td]$/,
  option: /^opt(ion|group)$/,
  td: TABLE_PART,
  th: TABLE_PART,
  tr: /^t(r|head|body|foot)$/,
  thead: /^t(body|foot)$/,
  tbody: /^t(body|foot)$/,
};

const TOKEN = /<!--([^]*?)-->|<(\/?)([a-zA-Z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^'">])*)>|([^][^<]*)/y;
const ATTRIBUTE = /([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const ENTITIES = {
  __proto__: null,
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00a0',
  copy: '©',
  times: '×',
  hellip: '…',
  mdash: '—',
  ndash: '–',
};
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

const noteRepair = () =>
  kernel.assume('Assumes that the browser takes this markup as it is written, without repairing it');

function decode(text) {
  return text.replace(/&(?:#(\d+)|#x([\da-f]+)|(\w+));/gi, (whole, decimal, hex, name) => {
    const code = decimal ? Number(decimal) : Number.parseInt(hex, 16);
    const decoded = name ? ENTITIES[name] : code > 0 && code <= 0x10ffff && String.fromCodePoint(code);
    if (!decoded) kernel.inexact(`The character reference ${whole} is left as it is`);
    return decoded || whole;
  });
}

/** The elements that the parser puts between a `parent` tag and a `child` tag when the markup leaves them out. */
function impliedTags(parent, child) {
  const isCell = child === 'td' || child === 'th';
  const section = parent === 'table' && (isCell || child === 'tr') ? ['tbody'] : [];
  return isCell && parent !== 'tr' && TABLE_FRAME.test(parent) ? [...section, 'tr'] : section;
}

function appendText(parent, text) {
  const last = read(parent).children.at(-1);
  if (last && read(last).type === TEXT) read(last).data += text;
  else if (text !== '') append(parent, new Text(text));
}

const textIn = (tag, source) => (RAW_TEXT.test(tag) ? source : decode(source));

/** The nodes that `source` gives inside the element `context`. An unknown becomes one piece of unknown text. */
function parseFragment(source, context) {
  const fragment = new DocumentFragment();
  if (kernel.isUnknown(source)) {
    append(fragment, new Text(source));
    kernel.assume('Assumes that this unknown markup holds no elements');
    return fragment;
  }
  const html = source.replace(/\r\n?/g, '\n');
  if (TEXT_ONLY.test(tagOf(context))) {
    appendText(fragment, textIn(tagOf(context), html));
    return fragment;
  }

  const open = [fragment];
  const currentTag = () => tagOf(open.at(-1)) ?? tagOf(context);
  function start(tag) {
    const element = createElement(tag);
    read(element).isInert = true;
    append(open.at(-1), element);
    if (!VOID.test(tag)) open.push(element);
    return element;
  }
  function startTag(tag, attributes) {
    while (ENDED_BY[tagOf(open.at(-1))]?.test(tag)) open.pop();
    impliedTags(currentTag(), tag).forEach(start);
    const isMisplaced = TABLE_PART.test(tag) !== TABLE_FRAME.test(currentTag()) && tag !== 'caption';
    const endsOuter = (node) =>
      (tagOf(node) === 'p' && BLOCK.test(tag)) || (tagOf(node) === tag && /^(a|button|form)$/.test(tag));
    if (isMisplaced || SPECIAL.test(tag) || open.some(endsOuter)) noteRepair();
    const element = start(tag);
    for (const [, name, ...values] of attributes.matchAll(ATTRIBUTE)) {
      const key = name.toLowerCase();
      if (!read(element).attributes.has(key)) setAttribute(element, key, decode(values.join('')));
    }
  }
  function endTag(tag) {
    const index = open.findLastIndex((node) => tagOf(node) === tag);
    const [, ...unclosed] = index < 0 ? [] : open.splice(index);
    if (index < 0 || !unclosed.every((node) => OPTIONAL_END.test(tagOf(node)))) noteRepair();
  }

  for (let offset = 0; offset < html.length;) {
    TOKEN.lastIndex = offset;
    const [whole, comment, slash, name, attributes, text] = TOKEN.exec(html);
    const tag = name?.toLowerCase();
    offset += whole.length;
    if (comment !== undefined) append(open.at(-1), new Comment(comment));
    else if (slash) endTag(tag);
    else if (tag) startTag(tag, attributes);
    else {
      if (/^<[a-z!?/]/i.test(text) || (TABLE_FRAME.test(currentTag()) && text.trim())) noteRepair();
      appendText(open.at(-1), decode(text));
    }
    if (!tag || slash) continue;
    if ((tag === 'pre' || tag === 'textarea') && html[offset] === '\n') offset++;
    if (TEXT_ONLY.test(tag)) {
      const [content] = html.slice(offset).split(new RegExp(`</${tag}`, 'i'), 1);
      appendText(open.at(-1), textIn(tag, content));
      offset += content.length;
    }
  }
  return fragment;
}

const escape = (text, pattern) => `${text}`.replace(pattern, (character) => ESCAPES[character]);
const innerMarkup = (node) => read(node).children.map(outerMarkup).join('');

function outerMarkup(node) {
  const { type, tag, data, attributes, parent, assumedFor } = read(node);
  if (type === COMMENT) return `<!--${data}-->`;
  if (type === TEXT) return RAW_TEXT.test(tagOf(parent)) ? data : escape(data, /[&<>\u00a0]/g);
  if (assumedFor !== undefined) kernel.inexact(`The markup of \`${assumedFor}\` is unknown`);
  if (attributes.has('style')) require('browser/dom/views').noteStyleRead(node);
  const written = [...attributes].map(([name, value]) => ` ${name}="${escape(value, /[&<>"\u00a0]/g)}"`).join('');
  return VOID.test(tag) ? `<${tag}${written}>` : `<${tag}${written}>${innerMarkup(node)}</${tag}>`;
}

module.exports = { impliedTags, innerMarkup, outerMarkup, parseFragment };
