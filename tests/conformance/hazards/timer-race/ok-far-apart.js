for (const delay of [300, 100, 200]) setTimeout(() => console.log(delay), delay);
