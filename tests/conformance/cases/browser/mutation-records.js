const show = (records) => records.map((r) => [r.type, r.target.nodeName, r.attributeName, r.oldValue, r.addedNodes.length, r.removedNodes.length, r.previousSibling?.nodeName, r.nextSibling?.nodeName].join()).join(" | ");
const box = document.createElement('div');
const observer = new MutationObserver(() => console.log('never'));
observer.observe(box, { childList: true, subtree: true, attributeOldValue: true, characterDataOldValue: true });
const [a, b, i] = ['a', 'b', 'i'].map((tag) => document.createElement(tag));
for (const [label, change] of Object.entries({
  text: () => { box.textContent = 'x'; },
  sameText: () => { box.textContent = 'x'; },
  otherText: () => { box.textContent = 'y'; },
  innerText: () => { box.innerText = 'z'; },
  sameInnerText: () => { box.innerText = 'z'; },
  html: () => { box.innerHTML = 'w'; },
  sameHtml: () => { box.innerHTML = 'w'; },
  data: () => { box.firstChild.data = 'w'; box.firstChild.appendData('!'); },
  tags: () => { box.innerHTML = '<p>1</p><p>2</p>'; },
  empty: () => { box.innerHTML = ''; box.textContent = ''; box.append(); },
  several: () => box.append(a, b, i),
  move: () => box.appendChild(a),
  stay: () => box.appendChild(a),
  beforeItself: () => box.insertBefore(i, i),
  replace: () => box.replaceChild(a, b),
  moveSeveral: () => box.append(i, a),
  replaceAll: () => box.replaceChildren(b, 'text'),
  replaceAllByChild: () => box.replaceChildren(b),
  outer: () => { b.outerHTML = '<u></u><s></s>'; },
  attribute: () => { box.id = 'x'; box.id = 'x'; box.removeAttribute('id'); box.removeAttribute('id'); },
  classes: () => { box.classList.remove('a'); box.classList.add('a'); box.classList.add('a'); box.classList.toggle('a', true); box.classList.remove('b'); },
  style: () => { box.style.color = 'red'; box.style.color = 'red'; box.style.width = ''; box.style.color = ''; },
})) {
  change();
  console.log(label, show(observer.takeRecords()));
}
