const path = require('path');
console.log(path.join('a', '', '../..', 'b/'), path.join(), path.normalize('/a//b/./../../..'));
console.log(path.resolve('x', '/a/b', '../c/'), path.relative('/a/b/c', '/a/d'), path.isAbsolute('a'));
console.log(path.dirname('/a/b/'), path.dirname('a'), path.basename('/a/b.test.js', '.js'));
console.log([path.extname('.profile'), path.extname('a.tar.gz'), path.extname('a.')]);
console.log(path.parse('/home/user/file.txt'), path.format({ dir: 'a', name: 'b', ext: 'js' }), path.posix.sep);
try { path.join('a', 1); } catch (error) { console.log(error.code, error.message); }
