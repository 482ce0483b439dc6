setTimeout(() => {
  document.body.innerHTML = '<div class="outer"><div class="inner"></div></div>';
  const outer = document.querySelector('.outer');
  const inner = document.querySelector('.inner');
  new MutationObserver((records) => console.log('mutate', records.length)).observe(outer, { attributes: true });
  function onClick(event) {
    const name = event.currentTarget.className;
    console.log('click', name);
    setTimeout(() => console.log('timeout', name));
    Promise.resolve().then(() => console.log('promise', name));
    outer.setAttribute('data-last', name);
  }
  inner.addEventListener('click', onClick);
  outer.addEventListener('click', onClick);
  inner.click();
});
