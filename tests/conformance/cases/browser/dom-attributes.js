const box = document.createElement('DIV');
box.className = ' a  b a';
console.log(box.classList.length, box.classList[1], box.classList.toggle('c'), box.classList.replace('a', 'd'), box.className);
box.dataset.userId = 7;
box.setAttribute('Data-Long-Name', '"<&>');
box.hidden = true;
box.style.backgroundColor = 'red';
box.style.setProperty('width', '10px');
console.log(box.outerHTML, JSON.stringify(box.dataset), box.style.width, box.style.height === '', box.dataset.none);
delete box.dataset.longName;
box.style.backgroundColor = '';
console.log(box.toggleAttribute('hidden'), box.getAttributeNames().join(), box.style.cssText, box.getAttribute('id'), box.id === '');
for (const token of ['', 'a b']) try { box.classList.add(token); } catch (error) { console.log(error.name, error.message); }
console.log(JSON.stringify(box), box.value, box.tagName, box.nodeType === Node.ELEMENT_NODE);
