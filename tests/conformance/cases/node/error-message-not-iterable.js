Promise.all(1).catch((e) => console.log(e.message));
