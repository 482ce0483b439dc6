console.log(new Date(2020, 0, 15).getDate(), new Date('2020-06-15').getFullYear());
console.log(new Date('2020-01-01T00:00+02:00').toISOString(), JSON.stringify(new Date(5)), `${new Date('never')}`);
