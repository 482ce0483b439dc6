function Maker() {}
Maker.prototype.Inner = function () { console.log('inner'); };
new new Maker().Inner();
function Outer() { return function () { console.log('returned'); }; }
new new Outer()();
