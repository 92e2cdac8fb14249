import type { LaunchView, SessionView } from '../../server/smart/index.ts';
import { request } from '../lib/request.ts';

const AGAIN = 'Open Gleaner from the patient’s chart.';

/**
 * Gives this window's session, after whichever step of the launch the address asks for. The
 * session lives in the window's own history entry: embedded browsers share cookies and storage
 * between charts, and cross-site frames may have neither.
 */
export async function openSession(): Promise<SessionView> {
  const query = new URLSearchParams(location.search);
  if (location.pathname.endsWith('/launch')) return begin(query);
  if (query.has('state')) return finish(query);
  const kept = history.state as { session?: SessionView } | null;
  if (!kept?.session) throw new Error(AGAIN);
  return kept.session;
}

async function begin(query: URLSearchParams): Promise<never> {
  const body = { iss: query.get('iss'), launch: query.get('launch') };
  if (!body.iss || !body.launch)
    throw new Error(`The launch lacks its iss or launch value. ${AGAIN}`);
  const { authorizeUrl, state, ticket } = await request<LaunchView>('api/launches', { body });
  keepTicket(state, ticket);
  location.replace(authorizeUrl);
  return new Promise(() => {});
}

async function finish(query: URLSearchParams): Promise<SessionView> {
  const state = query.get('state') ?? '';
  const ticket = takeTicket(state);
  const code = query.get('code');
  history.replaceState(null, '', './');
  if (!ticket) throw new Error(`This launch was not begun in this window. ${AGAIN}`);
  if (!code)
    throw new Error(`The EHR refused the launch: ${query.get('error') ?? 'no reason given'}.`);
  const session = await request<SessionView>('api/sessions', { body: { ticket, state, code } });
  history.replaceState({ session }, '');
  return session;
}

/** Where storage is blocked, the window's name outlasts the visit to the EHR. */
function keepTicket(state: string, ticket: string): void {
  try {
    sessionStorage.setItem(state, ticket);
  } catch {
    window.name = `${state} ${ticket} ${window.name}`;
  }
}

function takeTicket(state: string): string | undefined {
  const [namedState, namedTicket, ...name] = window.name.split(' ');
  if (namedState === state) {
    window.name = name.join(' ');
    return namedTicket;
  }
  try {
    const ticket = sessionStorage.getItem(state);
    sessionStorage.removeItem(state);
    return ticket ?? undefined;
  } catch {
    return undefined;
  }
}
