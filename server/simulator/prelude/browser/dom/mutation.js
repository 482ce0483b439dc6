// MutationObserver: who watches which node, and the one microtask that tells them all.
'use strict';
const kernel = require('kernel');
const { printsInexactly, staticList } = require('browser/dom/collections');
const { isNode, lineage, read, tagOf, world } = require('browser/dom/state');
const { defineInterface, failedTo, illegalConstructor } = require('web/interface');

/**
 * @typedef {{ observer: object, callback: Function, site: number, rank: number, records: object[],
 *   watches: Set<Watch> }} Watcher
 * @typedef {{ watcher: Watcher, node: object, options: object, source?: Watch }} Watch One with a `source` follows a
 *   node that left the watched subtree, until the next delivery.
 */

/** @type {WeakMap<object, Watcher>} */
const watchers = new WeakMap();
/** @type {Set<Watcher>} */
const due = new Set();
let watcherCount = 0;
/** Chromium has observers of its own, which share the one microtask and so can bring it forward. */
let tagWatchedByBrowser;

class MutationRecord {
  constructor() {
    throw illegalConstructor('MutationRecord');
  }
}
defineInterface(MutationRecord);

function makeRecord(type, target, details, withOldValue) {
  const fields = {
    type,
    target,
    addedNodes: staticList(details.added ?? []),
    removedNodes: staticList(details.removed ?? []),
    previousSibling: details.previous ?? null,
    nextSibling: details.next ?? null,
    attributeName: details.name ?? null,
    attributeNamespace: null,
    oldValue: withOldValue ? details.oldValue : null,
  };
  const record = Object.create(MutationRecord.prototype);
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(record, name, { value });
  return record;
}

/** @param {Watch} watch */
function addWatch(watch) {
  (read(watch.node).watches ??= new Set()).add(watch);
  watch.watcher.watches.add(watch);
}

function dropWatches(watcher, test) {
  for (const watch of [...watcher.watches].filter(test)) {
    read(watch.node).watches.delete(watch);
    watcher.watches.delete(watch);
  }
}

function deliver() {
  const batch = [...due].sort((one, other) => one.rank - other.rank);
  due.clear();
  for (const watcher of batch) {
    dropWatches(watcher, (watch) => watch.source);
    const { observer, site, callback } = watcher;
    const records = watcher.records.splice(0);
    try {
      if (records.length > 0) kernel.invoke(site, callback, observer, [records, observer]);
    } catch (error) {
      kernel.host.reportError(error);
    }
  }
}

function schedule(watcher) {
  if (due.size === 0) kernel.microtask('MutationObserver', deliver);
  if (tagWatchedByBrowser) {
    kernel.assume(
      `Assumes that the earlier change inside <${tagWatchedByBrowser}> does not make observers run sooner, as it can in Chromium`,
    );
    tagWatchedByBrowser = undefined;
  }
  due.add(watcher);
}

/** The watches that cover `target`. */
function watchesOver(target) {
  if (watcherCount === 0) return [];
  return lineage(target).flatMap((node) =>
    [...(read(node).watches ?? [])].filter((watch) => node === target || watch.options.subtree),
  );
}

/**
 * @param {'childList' | 'attributes' | 'characterData'} type
 * @returns {boolean} Whether anyone was watching.
 */
function recordMutation(type, target, details) {
  const wantsOldValue = new Map();
  for (const { watcher, options } of watchesOver(target)) {
    if (!options[type] || (type === 'attributes' && options.filter?.includes(details.name) === false)) continue;
    wantsOldValue.set(watcher, wantsOldValue.get(watcher) || options.oldValues[type]);
  }
  for (const [watcher, withOldValue] of wantsOldValue) {
    watcher.records.push(makeRecord(type, target, details, withOldValue));
    schedule(watcher);
  }
  if (type === 'childList' && due.size === 0 && !world.isParsing) {
    tagWatchedByBrowser ??= lineage(target)
      .map(tagOf)
      .find((tag) => tag === 'head' || tag === 'option');
  }
  return wantsOldValue.size > 0;
}

/** Those who watch the subtree of `parent` keep seeing `node`, which is leaving it, until the next delivery. */
function followRemoved(node, parent) {
  for (const watch of watchesOver(parent)) {
    if (!watch.options.subtree) continue;
    addWatch({ ...watch, node, source: watch.source ?? watch });
    schedule(watch.watcher);
  }
}

const cannotObserve = (reason) => failedTo("execute 'observe' on 'MutationObserver'", reason);

function readOptions({ attributeFilter, attributeOldValue, characterDataOldValue, ...given }) {
  const {
    attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
    characterData = characterDataOldValue !== undefined,
    childList,
    subtree,
  } = given;
  const needs = (setting, base) =>
    cannotObserve(`The options object may only set ${setting} when '${base}' is true or not present.`);
  if (!attributes && attributeOldValue) throw needs("'attributeOldValue' to true", 'attributes');
  if (!attributes && attributeFilter) throw needs("'attributeFilter'", 'attributes');
  if (!characterData && characterDataOldValue) throw needs("'characterDataOldValue' to true", 'characterData');
  if (!attributes && !characterData && !childList) {
    throw cannotObserve(
      "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
    );
  }
  const oldValues = { attributes: attributeOldValue, characterData: characterDataOldValue };
  return {
    attributes,
    characterData,
    childList,
    subtree,
    oldValues,
    filter: attributeFilter && Array.from(attributeFilter, String),
  };
}

class MutationObserver {
  constructor(callback) {
    const site = kernel.site();
    if (typeof callback !== 'function')
      throw failedTo("construct 'MutationObserver'", "parameter 1 is not of type 'Function'.");
    watchers.set(this, { observer: this, callback, site, rank: watcherCount++, records: [], watches: new Set() });
  }

  observe(node, given = {}) {
    if (kernel.isUnknown(node) || kernel.isUnknown(given)) {
      return kernel.assume('Assumes that this MutationObserver sees no change, since what it watches is unknown');
    }
    if (!isNode(node)) throw cannotObserve("parameter 1 is not of type 'Node'.");
    const options = readOptions(given ?? {});
    const watcher = watchers.get(this);
    dropWatches(watcher, (watch) => (watch.source ?? watch).node === node);
    addWatch({ watcher, node, options });
  }

  disconnect() {
    this.takeRecords();
    dropWatches(watchers.get(this), () => true);
  }

  takeRecords() {
    return watchers.get(this).records.splice(0);
  }
}
defineInterface(MutationObserver);

for (const Class of [MutationObserver, MutationRecord]) printsInexactly(Class);

module.exports = { MutationObserver, MutationRecord, followRemoved, recordMutation };
