setTimeout(() => {
  const box = document.createElement('div');
  const observer = new MutationObserver((records) => console.log('observer', records.map((record) => record.attributeName).join()));
  observer.observe(box, { attributes: true });
  box.id = 'taken';
  console.log(observer.takeRecords().length);
  queueMicrotask(() => console.log('microtask'));
  observer.disconnect();
  observer.observe(box, { attributes: true });
  observer.observe(box, { attributeFilter: ['title'] });
  box.id = 'filtered';
  box.title = 'seen';
  for (const options of [{}, { attributes: false, attributeOldValue: true }, { attributes: false, attributeFilter: [] }, { characterData: false, characterDataOldValue: true }]) {
    try { observer.observe(box, options); } catch (error) { console.log(error.message); }
  }
  try { observer.observe(null, { childList: true }); } catch (error) { console.log(error.message); }
  try { new MutationObserver(1); } catch (error) { console.log(error.message); }
});
