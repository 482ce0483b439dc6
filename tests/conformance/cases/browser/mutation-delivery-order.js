setTimeout(() => {
  const [a, b] = [0, 1].map(() => document.createElement('div'));
  let rounds = 0;
  const first = new MutationObserver(function (records, observer) {
    console.log('first', records.length, this === observer);
    Promise.resolve().then(() => console.log('job from first'));
    if (rounds++ === 0) { a.id = 'again'; b.id = 'again'; }
    Promise.resolve().then(() => console.log('later job from first'));
    third.disconnect();
  });
  const second = new MutationObserver((records) => console.log('second', records.length));
  const third = new MutationObserver(() => console.log('third'));
  for (const observer of [third, second]) observer.observe(b, { attributes: true });
  first.observe(a, { attributes: true });
  Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 3'));
  b.id = 'b';
  Promise.resolve().then(() => console.log('job 2'));
  a.id = 'a';
});
