setTimeout(() => {
  const box = document.createElement('div');
  box.innerHTML = '<p><b></b></p>';
  const child = box.firstChild;
  new MutationObserver((records) => {
    console.log('observer', records.map((record) => record.oldValue).join());
    child.id = 'too late';
  }).observe(box, { attributeOldValue: true, subtree: true });
  child.remove();
  queueMicrotask(() => console.log('microtask'));
  child.firstChild.id = 'one';
  child.firstChild.id = 'two';
});
