document.body.innerHTML = '<div id="outer"><button id="inner">go</button></div>';
const [outer, inner] = ['outer', 'inner'].map((id) => document.getElementById(id));
for (const [name, target] of Object.entries({ window, document, outer, inner })) {
  for (const capture of [false, true]) {
    for (const type of ['click', 'quiet', 'load']) {
      if (type !== 'load' || target === document) target.addEventListener(type, (event) => console.log(type, name, capture, event.eventPhase), capture);
    }
  }
}
inner.addEventListener('click', (event) => {
  console.log(event.composedPath().length, event.isTrusted, event.constructor.name);
  Promise.resolve().then(() => console.log('microtask', event.currentTarget));
  inner.click();
  inner.remove();
  outer.addEventListener('click', () => console.log('added on the way'), { once: true });
}, { once: true });
inner.click();
outer.append(inner);
inner.dispatchEvent(new Event('quiet'));
inner.addEventListener('click', (event) => event.stopPropagation(), true);
inner.click();
addEventListener('own', () => console.log('bubble'));
addEventListener('own', () => console.log('capture'), true);
dispatchEvent(new Event('own'));
