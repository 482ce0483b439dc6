const withStack = (error, stack) => Object.assign(error, { stack });
class NotFoundError extends Error {}
console.log(withStack(new Error('bare'), ''), [withStack(new TypeError('x'), 'just text')]);
console.log(Object.assign(withStack(new NotFoundError('gone'), 'Error: gone\n    at here'), { code: 404 }));
console.log({ error: withStack(new Error('outer', { cause: { why: 1 } }), 'Error: outer\n    at here') });
console.log(withStack(new AggregateError([1, 2], 'all'), 'AggregateError: all'));
function Legacy(message) { this.message = message; }
Legacy.prototype = Object.create(Error.prototype);
console.log(new Legacy('old'));
