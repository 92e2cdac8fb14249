import { USERS, type User } from './users.ts';

/** The request comes back in the link, percent-encoded, so none of it can become markup. */
function linkFor({ id, name, roles }: User, request: URLSearchParams): string {
  const query = new URLSearchParams(request);
  query.set('user', id);
  const href = `?${query.toString().replaceAll('&', '&amp;')}`;
  const role = roles.length > 0 ? `Role: ${roles.join(', ')}` : 'No role';
  return `<li><a href="${href}"><strong>${name}</strong> <span>${role}</span></a></li>`;
}

export function signInPage(request: URLSearchParams): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in to the demo hospital</title>
<style>
  body { font: 1rem/1.5 system-ui, sans-serif; color: #1c2733; background: #f3f5f7; }
  main { max-width: 28rem; margin: 12vh auto; padding: 0 1rem; }
  h1 { font-size: 1.5rem; }
  ul { display: grid; gap: 0.5rem; padding: 0; list-style: none; }
  a { display: grid; padding: 0.75rem 1rem; border: 1px solid #c5ced6; border-radius: 0.5rem;
      color: inherit; background: white; text-decoration: none; }
  a:hover { border-color: #0b5cad; }
  span { color: #4b5b6b; }
</style>
<main>
  <h1>Sign in to the demo hospital</h1>
  <p>These users are invented and have no passwords. Choose one.</p>
  <ul>${USERS.map((user) => linkFor(user, request)).join('')}</ul>
</main>
</html>`;
}
