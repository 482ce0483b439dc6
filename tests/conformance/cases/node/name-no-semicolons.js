let a=1
let b=2
;[a,b]=[b,a]
console.log(a,b)
a
++b
console.log(a,b)
function f(){return
1}
console.log(f())
const g=async()=>{
let x=1
await x
console.log(x)
x++
await
x
console.log(x)}
g()
