document.body.innerHTML = '<input id="a"><input id="b"><div id="c" tabindex="0"></div><p id="plain"></p>';
const [a, b, c, plain] = document.body.children;
for (const type of ['focus', 'blur', 'focusin', 'focusout']) {
  document.body.addEventListener(type, (event) => console.log(type, event.target.id, event.relatedTarget?.id, document.activeElement.id), true);
}
a.onfocus = () => queueMicrotask(() => console.log('microtask'));
a.focus();
a.focus();
plain.focus();
b.focus();
b.onblur = () => c.focus();
a.focus();
c.blur();
console.log(document.activeElement === document.body);
