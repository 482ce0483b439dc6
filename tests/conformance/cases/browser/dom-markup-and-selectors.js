const root = document.createElement('div');
for (const html of [
  '<P CLASS=a id=\'b\' hidden>1 < 2 &amp; &#65;&nbsp;<br/>x<p>next<div>block</div>',
  '<table><tr><td>1<td>2<tr><th>3</table><!-- c --><select><option>a<option>b</select>',
  '<style>a > b {}</style><textarea>\n<b>&lt;</textarea><span/>inside',
  '<ul id="list"><li class="a x" data-n="one two">1<li class="b" lang="en-GB">2<ul><li class="a">3</ul><li>4</ul><p></p>',
]) {
  root.innerHTML = html;
  console.log(root.innerHTML, root.childNodes.length);
}
for (const selector of [
  'li', '#list > li', 'ul ul .a', '.a.x, p', '.a + li', '.a ~ li', '[data-n~=two]', '[lang|="en"]', '[class^=a]:not(.x)',
  'li:first-child', 'li:nth-child(odd)', 'li:nth-last-child(-n + 2)', ':only-child', ':scope > :empty', ':is(p, ul):last-of-type', 'b',
]) console.log(selector, [...root.querySelectorAll(selector)].map((element) => element.tagName + element.textContent).join());
const deep = root.getElementsByClassName('a')[1];
console.log(deep.closest('.b').lang, deep.closest('table'), deep.matches('#list li'), root.querySelector('b'), root.getElementsByTagName('LI').length);
