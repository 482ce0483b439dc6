// Node's `path` module, as it is on POSIX systems.
'use strict';
const kernel = require('kernel');
const { checkType, passingUnknowns, wrongType } = require('node/arguments');

const checkPath = (value, name = 'path') => checkType(name, 'string', value);

/** The names along a path with `.` and `..` worked out. A relative path may keep `..` in front. */
function segments(path) {
  const kept = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') kept.push(name);
    else if (kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (path[0] !== '/') kept.push(name);
  }
  return kept;
}

function isAbsolute(path) {
  return checkPath(path)[0] === '/';
}

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = segments(path).join('/');
  if (root && !body) return root;
  return root + (body || '.') + (path.endsWith('/') ? '/' : '');
}

function join(...paths) {
  return normalize(paths.filter((path) => checkPath(path) !== '').join('/'));
}

/** Unknown unless one of the paths is absolute, since the working directory is not known. */
function resolve(...paths) {
  let joined = '';
  for (let index = paths.length - 1; index >= 0; index--) {
    const path = checkPath(paths[index], `paths[${index}]`);
    if (path !== '') joined = `${path}/${joined}`;
    if (path[0] === '/') return `/${segments(joined).join('/')}`;
  }
  return kernel.unknown('path.resolve()');
}

function relative(from, to) {
  if (checkPath(from, 'from') === checkPath(to, 'to')) return '';
  const [start, end] = [segments(from), segments(to)];
  if (isAbsolute(from) !== isAbsolute(to) || start[0] === '..' || end[0] === '..')
    return kernel.unknown('path.relative()');
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

/** Splits at the slash before the last name; `before` is undefined if there is no such slash. */
function splitLast(path) {
  let end = checkPath(path).length;
  while (path[end - 1] === '/') end--;
  const slash = end === 0 ? -1 : path.lastIndexOf('/', end - 1);
  return { before: slash < 0 ? undefined : path.slice(0, slash), last: path.slice(slash + 1, end) };
}

function dirname(path) {
  const { before } = splitLast(path);
  if (before === '/') return '//';
  return before || (isAbsolute(path) ? '/' : '.');
}

function basename(path, suffix) {
  if (suffix !== undefined) checkPath(suffix, kernel.node >= 20 ? 'suffix' : 'ext');
  const { last } = splitLast(path);
  if (!suffix || suffix.length > path.length) return last;
  if (suffix === path) return '';
  // Node keeps trailing slashes when the whole name is a tail of the suffix.
  if (last !== suffix && suffix.endsWith(last)) return path.slice(last ? path.lastIndexOf(last) : 0);
  return last !== suffix && last.endsWith(suffix) ? last.slice(0, -suffix.length) : last;
}

function extname(path) {
  const { last } = splitLast(path);
  const dot = last.lastIndexOf('.');
  return dot <= 0 || last === '..' ? '' : last.slice(dot);
}

function parse(path) {
  const { before, last: base } = splitLast(path);
  const root = isAbsolute(path) ? '/' : '';
  // Directly under the root, Node takes `..` for a name and an extension.
  const ext = before === '' && base === '..' ? '.' : extname(path);
  return { root, dir: before || root, base, ext, name: base.slice(0, base.length - ext.length) };
}

function format(parts) {
  if (typeof parts !== 'object' || parts === null || Array.isArray(parts))
    throw wrongType('pathObject', 'of type object', parts);
  const { root, dir, name, ext } = parts;
  const dot = ext && ext[0] !== '.' && kernel.node !== 10 ? '.' : '';
  const base = parts.base || `${name || ''}${dot}${ext || ''}`;
  return dir && dir !== root ? `${dir}/${base}` : `${root || ''}${base}`;
}

function toNamespacedPath(path) {
  return path;
}

const path = { sep: '/', delimiter: ':' };
for (const pure of [
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
]) {
  path[pure.name] = passingUnknowns(`path.${pure.name}`, pure);
}
path.posix = path;

module.exports = path;
