// What `import` gives for anything but the program's own ES modules, and `import()` and `import.meta`.
'use strict';
const native = require('native');
const kernel = require('kernel');
const modules = require('program/modules');

/** About how many generations of microtasks `import()` takes. The count is not stable enough to rely on. */
const IMPORT_TICKS = 24;
const SURE_TICKS = 6;
const namespaces = new WeakMap();
const metas = [];

function exportsOf(from, specifier) {
  const unit = modules.unitFor(from, specifier);
  return unit === undefined ? modules.outsider(specifier) : modules.load(unit);
}

function namespaceOf(exports) {
  if (kernel.isUnknown(exports)) return exports;
  if (Object(exports) !== exports) return { __proto__: null, default: exports };
  if (!namespaces.has(exports)) {
    const namespace = kernel.opaque({ __proto__: null, default: exports }, 'a module namespace');
    const names = Object.getOwnPropertyNames(exports).filter((name) => name !== 'default');
    for (const name of names) kernel.lazy(namespace, name, () => exports[name], true);
    namespaces.set(exports, namespace);
  }
  return namespaces.get(exports);
}

/** With no `name`, the module is imported only for its effects. */
function imported(site, from, specifier, name) {
  native.at(site);
  const exports = exportsOf(from, specifier);
  if (name === undefined && kernel.isUnknown(exports))
    kernel.assume(`Assumes that loading ${specifier} prints and schedules nothing`);
  if (name === undefined || name === 'default') return exports;
  if (name === '*') return namespaceOf(exports);
  if (!kernel.isUnknown(exports) && !(name in Object(exports))) {
    kernel.stop(`The prediction stops here: ${specifier} may have no export named ${name}`);
  }
  return exports[name];
}

/** Calls `done` once the loader would have, unless other microtasks are still running to race with it. */
function afterLoader(site, done) {
  let jobsBefore;
  const tick = (count) => {
    if (count === SURE_TICKS) jobsBefore = native.jobCount();
    if (count < IMPORT_TICKS) return native.enqueue(() => tick(count + 1));
    native.react(site, 'import');
    if (native.jobCount() - jobsBefore > IMPORT_TICKS - SURE_TICKS) {
      kernel.assume('Assumes that import() settles after the other microtasks: how many ticks it takes varies');
    }
    done();
  };
  tick(0);
}

const importer = (from) => (specifier) =>
  new Promise((resolve, reject) => {
    const site = native.site();
    const name = `${specifier}`;
    const unit = modules.unitFor(from, name);
    const finish = () => {
      try {
        if (kernel.program.units[unit]?.kind === 'module') {
          kernel.then(
            import(`unit:${unit}:0`),
            resolve,
            (error) => (require('language/rejections').forget(error), reject(error)),
          );
        } else {
          const exports = exportsOf(from, name);
          if (kernel.isUnknown(exports))
            kernel.assume(`Assumes that ${name} loads at once, and prints and schedules nothing`);
          resolve(namespaceOf(exports));
        }
      } catch (error) {
        reject(error);
      }
    };
    if (kernel.node === 10) reject(new Error('Not supported'));
    else if (!kernel.node) kernel.background('import', finish);
    else if (unit !== undefined && require('node/profile').readsModulesInPool)
      kernel.background('import', finish, 4, 15);
    else afterLoader(site, finish);
  });

function meta(unit) {
  const { path } = kernel.program.units[unit];
  const location = kernel.node
    ? { dirname: modules.folderOf(path), filename: path, url: `file://${encodeURI(path)}` }
    : {};
  const main = kernel.node >= 22 ? { main: unit === 0 } : {};
  return (metas[unit] ??= kernel.unmodelled(
    { __proto__: null, ...location, ...main },
    'import.meta',
    `env resolve${kernel.node ? '' : ' url'}`,
  ));
}

module.exports = { imported, importer, meta };
