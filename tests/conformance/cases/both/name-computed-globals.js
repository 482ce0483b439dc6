const spell = (...parts) => globalThis[parts.join('')];
console.log(typeof spell('Web', 'Socket'), typeof spell('In', 'tl'), typeof spell('Abort', 'Signal'), typeof spell('No', 'Such'));
if (spell('Broadcast', 'Channel')) console.log('present');
console.log(['Bl', 'ob'].join('') in globalThis, typeof Math[['sum', 'Nothing'].join('')]);
