console.log(['plain', "it's", `'a' "b"`, '\'a\' "b" `c`', 'tab\t', 'back\\slash', '\x00\x7f\ud800']);
console.log({ plain_1: 1, 'a-b': 2, $: 3, 7: 4, '': 5, [Symbol('key')]: 6, ['__proto__']: 7 });
console.log({ text: 'a first line that is fairly long\nand a second line that is longer than the first\nend' });
console.log([-0, 1e21, 12n, NaN, undefined, null, true, Symbol.iterator]);
