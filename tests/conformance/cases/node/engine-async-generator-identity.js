console.log(declared.constructor.name, declared);
async function* declared() {}
const assigned = async function* () {};
class Fields { wrapped = (() => {}); }
console.log(assigned, assigned.constructor.name, { async *method() {} }, assigned(), new Fields());
