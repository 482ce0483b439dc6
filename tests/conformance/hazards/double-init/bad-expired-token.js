import { signIn } from 'some-auth';
let token;
let expiresAt = 0;
export async function currentToken() {
  if (Date.now() >= expiresAt) {
    token = await signIn();
    expiresAt = Date.now() + 60_000;
  }
  return token;
}
