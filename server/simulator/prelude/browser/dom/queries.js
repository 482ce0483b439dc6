// Finds elements. With no page at hand, what the program looks for is assumed to be there.
'use strict';
const kernel = require('kernel');
const { HTMLCollection, NodeList, liveList, staticList } = require('browser/dom/collections');
const {
  attribute,
  descendants,
  isElement,
  lineage,
  read,
  tagOf,
  unknownMember,
  words,
  world,
} = require('browser/dom/state');

// Many programs find elements by id alone, and so never load the selector parser.
const selectors = () => require('browser/dom/selectors');

/** Adds an element that fits `compound`. It was there all along, so no observer hears of it. */
function conjure(parent, compound, selector) {
  const element = require('browser/dom/tags').createElement(compound.tag ?? 'div');
  const state = Object.assign(read(element), { parent, assumedFor: selector, isOpen: true });
  for (const [name, value] of compound.attributes) {
    const old = state.attributes.get(name);
    state.attributes.set(name, name === 'class' && old ? `${old} ${value}` : value);
  }
  if (!compound.tag) require('browser/dom/tags').allowAnyTag(element);
  read(parent).children.push(element);
  world.version++;
  return element;
}

/** Builds the ancestors and siblings that `chain` asks for, using those that exist, and then its last element. */
function conjureChain(container, chain, selector) {
  let element = container;
  for (const compound of chain) {
    const isFirst = compound === chain[0];
    const parent = '+~'.includes(compound.combinator) ? read(element).parent : element;
    const fits = (node) => selectors().matches(node, [[compound]], container);
    const candidates = isFirst ? [...lineage(container), ...descendants(container)] : descendants(parent);
    element = (compound !== chain.at(-1) && candidates.find(fits)) || conjure(parent, compound, selector);
  }
  return element;
}

/** What stands in for a search of `root` that found nothing: one assumed element, or none if we know all of `root`. */
function assumed(root, selector, chain) {
  const container = root === world.document || tagOf(root) === 'html' ? world.document.body : root;
  if (!container || !read(container).isOpen) return [];
  const known = (read(container).assumptions ??= new Map());
  kernel.assume(`Assumes that the page has an element matching \`${selector}\``);
  if (!known.has(selector)) known.set(selector, conjureChain(container, chain, selector));
  // The program may have removed it since.
  return lineage(known.get(selector)).includes(root) ? [known.get(selector)] : [];
}

/** The elements under `root` that pass `test`, else an assumed one built from `chain`. */
function search(root, test, selector, chain) {
  const found = descendants(root).filter((node) => isElement(node) && test(node));
  return found.length > 0 ? found : assumed(root, selector, chain);
}

/** Gives `use` the parsed selector and its text; where it cannot be parsed, the answer is an unknown. */
function withSelector(method, selector, use) {
  if (kernel.isUnknown(selector)) return kernel.unknown(`${method}()`);
  const chains = selectors().parse(`${selector}`);
  if (chains) return use(chains, `${selector}`);
  kernel.assume(`Assumes that the selector \`${selector}\`, which is not simulated, is valid`);
  return kernel.unknown(`${method}()`);
}

const select = (root, chains, text) => search(root, (node) => selectors().matches(node, chains, root), text, chains[0]);
const simple = (tag, ...attributes) => [{ combinator: ' ', tag, attributes }];

function liveSearch(Class, root, ...query) {
  // Any assumption is made now, at the line that asks.
  search(root, ...query);
  return liveList(Class, () => search(root, ...query));
}

const bySelector = {
  querySelector(selector) {
    return withSelector('querySelector', selector, (chains, text) => select(this, chains, text)[0] ?? null);
  },
  querySelectorAll(selector) {
    return withSelector('querySelectorAll', selector, (chains, text) => staticList(select(this, chains, text)));
  },
};

const byId = {
  getElementById(value) {
    if (kernel.isUnknown(value)) return kernel.unknown('getElementById()');
    const id = `${value}`;
    return search(this, (node) => attribute(node, 'id') === id, `#${id}`, simple(undefined, ['id', id]))[0] ?? null;
  },
};

const byTagOrClass = {
  getElementsByTagName(name) {
    const tag = `${name}`.toLowerCase();
    const test = (node) => tag === '*' || tagOf(node) === tag;
    return liveSearch(HTMLCollection, this, test, tag, simple(tag === '*' ? undefined : tag));
  },
  getElementsByClassName(names) {
    const wanted = words(names);
    const test = (node) => wanted.length > 0 && wanted.every((name) => words(attribute(node, 'class')).includes(name));
    return liveSearch(
      HTMLCollection,
      this,
      test,
      `.${wanted.join('.')}`,
      simple(undefined, ['class', wanted.join(' ')]),
    );
  },
};

const byName = {
  getElementsByName(name) {
    const test = (node) => attribute(node, 'name') === `${name}`;
    return liveSearch(NodeList, this, test, `[name="${name}"]`, simple(undefined, ['name', `${name}`]));
  },
};

const matching = {
  matches(selector) {
    return withSelector('matches', selector, (chains) => {
      if (selectors().matches(this, chains, this)) return true;
      return read(this).assumedFor === undefined ? false : unknownMember(this, 'matches()');
    });
  },
  closest(selector) {
    return withSelector('closest', selector, (chains) => {
      const nodes = lineage(this);
      const unseen = nodes.find((node) => read(node).assumedFor !== undefined);
      return (
        nodes.find((node) => selectors().matches(node, chains, this)) ??
        (unseen ? unknownMember(unseen, 'closest()') : null)
      );
    });
  },
};

module.exports = { byId, byName, bySelector, byTagOrClass, matching };
