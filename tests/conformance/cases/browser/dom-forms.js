document.body.innerHTML = `<form><label id="label">tick <input id="box" type="checkbox"></label>
<input id="a" type="radio" name="r" checked><input id="b" type="radio" name="r"><input id="text" value="start">
<button id="send"><b>send</b></button><button id="off" disabled></button><button id="clear" type="reset"></button></form>`;
const find = (id) => document.getElementById(id);
for (const type of ['click', 'input', 'change', 'submit', 'reset']) {
  document.addEventListener(type, (event) => console.log(type, event.target.id || event.target.tagName, find('box').checked));
}
document.addEventListener('submit', (event) => { event.preventDefault(); console.log(event.submitter?.id); });
find('label').click();
find('box').onclick = () => false;
find('box').click();
find('b').click();
find('b').click();
console.log(find('box').checked, find('a').checked, find('box').value);
find('off').click();
find('send').firstChild.click();
find('text').value = 5;
console.log(typeof find('text').value, find('text').getAttribute('value'), find('text').form.elements.length);
find('clear').click();
console.log(find('text').value, find('a').checked);
console.log(find('text').form.text.value, find('text').form.nothing);
find('text').form.requestSubmit();
