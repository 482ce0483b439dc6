// Compiles and runs the program's files: scripts, CommonJS with its `require`, and ES modules.
'use strict';
const kernel = require('kernel');
const errors = require('language/errors');

/** How long reading and compiling may take. */
const FILE_MS = 1;
const PACKAGE_MS = 500;
const scopes = [];
const started = [];
const packages = new Map();
/** The calls of `import()` whose module has started and not ended. */
const waitingImports = new Set();

const nameOf = (path) => path.replace(/.*[\\/]/, '');
const folderOf = (path) => path.replace(/[\\/][^\\/]*$/, '') || '/';

function compile(unit, part = 0) {
  const name = `unit:${unit}:${part}`;
  const { path } = kernel.program.units[unit];
  try {
    return kernel.compile(name);
  } catch (spliced) {
    try {
      if (unit === 0) kernel.compile(name, true);
    } catch (original) {
      const [, line, column] = errors.positionOf(original) ?? [];
      kernel.refuse(errors.summary(original).replace('SyntaxError: ', ''), line, column);
    }
    return kernel.stop(`The prediction stops here: ${nameOf(path)} cannot be simulated (${errors.summary(spliced)})`);
  }
}

/** The unit that `import` finds. */
function importedUnit(from, specifier) {
  const unit = kernel.program.units[from].imports.find(([name]) => name === specifier)?.[1];
  return unit === 0 && kernel.program.calls > 0 ? undefined : unit;
}

/** The unit that `require` finds, which also tries extensions and folders. */
const unitFor = (from, specifier) => importedUnit(from, `require:${specifier}`) ?? importedUnit(from, specifier);

/** What a specifier that is none of the program's files gives. */
function outsider(specifier) {
  const builtIn = kernel.node ? require('node/built-ins').load(specifier) : undefined;
  if (builtIn) return builtIn;
  if (/^\.\.?(\/|$)/.test(specifier)) {
    kernel.assume(`Assumes that ${specifier}, which was not read, exists, and prints and schedules nothing`);
  }
  if (!packages.has(specifier)) {
    if (!kernel.node || !require('node/built-ins').isTimed(specifier)) kernel.loading(PACKAGE_MS);
    packages.set(specifier, kernel.unknown(specifier, { isObject: true, isPlain: true }));
  }
  return packages.get(specifier);
}

function loadChild({ children }, unit) {
  const exports = load(unit);
  if (scopes[unit] && !children.includes(scopes[unit].module)) children.push(scopes[unit].module);
  return exports;
}

const loadedModule = (unit) => (started[unit] ? scopes[unit].module : undefined);

function unload(unit) {
  started[unit] = scopes[unit] = undefined;
}

function commonJsScope(unit) {
  if (scopes[unit]) return scopes[unit];
  const { path } = kernel.program.units[unit];
  const ownRequire = (specifier) => {
    const target = unitFor(unit, `${specifier}`);
    if (target !== undefined) return loadChild(ownModule, target);
    const value = outsider(`${specifier}`);
    // A module that is loaded only for its effects is as good as called.
    if (kernel.isUnknown(value) && kernel.isStatement())
      kernel.assume(`Assumes that loading ${specifier} prints and schedules nothing`);
    return value;
  };
  const ownModule = {
    id: unit === 0 ? '.' : path,
    path: folderOf(path),
    exports: {},
    filename: path,
    loaded: false,
    children: [],
    require: (specifier) => ownRequire(specifier),
  };
  Object.defineProperty(ownRequire, 'name', { value: 'require' });
  kernel.lazy(ownRequire, 'main', () =>
    kernel.program.units[0].kind === 'module' ? undefined : commonJsScope(0).module,
  );
  kernel.lazy(ownModule, 'parent', () => (unit === 0 ? null : commonJsScope(0).module));
  kernel.opaque(ownModule, 'module');
  if (kernel.node) require('node/require-extras').extend(unit, ownRequire, ownModule);
  return (scopes[unit] = {
    exports: ownModule.exports,
    require: ownRequire,
    module: ownModule,
    __filename: path,
    __dirname: folderOf(path),
  });
}

/** Runs a JSON or CommonJS file, once, and gives its exports. */
function load(unit) {
  const { kind, path, complaint } = kernel.program.units[unit];
  if (complaint) kernel.stop(`The prediction stops here: ${nameOf(path)}, ${complaint}`);
  if (kind === 'module')
    kernel.stop(`The prediction stops here: require() of the ES module ${nameOf(path)} is not simulated`);
  const scope = commonJsScope(unit);
  if (!started[unit]) {
    started[unit] = true;
    if (unit > 0) kernel.loading(FILE_MS);
    try {
      if (kind === 'json') scope.module.exports = JSON.parse(kernel.sourceOf(unit));
      else Reflect.apply(kernel.evaluate(compile(unit)), scope.exports, Object.values(scope));
    } catch (error) {
      unload(unit);
      throw error;
    }
    scope.module.loaded = true;
  }
  return scope.module.exports;
}

/** Runs an ES module and its imports. Gives the promise for its evaluation, which the caller must handle. */
function evaluateModule(unit, part = 0) {
  try {
    return kernel.evaluate(compile(unit, part));
  } catch (error) {
    throw require('program/imports').linkError(errors.summary(error));
  }
}

/** For the end of the run. */
function checkImports() {
  for (const { site } of waitingImports)
    kernel.invoke(site, kernel.assume, null, ['Assumes that this import never settles']);
}

module.exports = {
  checkImports,
  commonJsScope,
  compile,
  evaluateModule,
  folderOf,
  importedUnit,
  load,
  loadedModule,
  nameOf,
  outsider,
  unitFor,
  unload,
  waitingImports,
};
