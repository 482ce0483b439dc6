const f=(a,b)=>a+b;console.log(f.toString());async function g(){await 1;console.log('x')}console.log(g+'');class A{x=1;m(){return 1}};console.log(String(A));console.log(A.prototype.m.toString())
