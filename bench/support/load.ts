import { Agent, request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

export interface Call {
  readonly body: string;
  readonly token?: string;
}

export interface Load {
  readonly perSecond: number;
  readonly medianMs: number;
  readonly p99Ms: number;
}

/** Sends every call, a few at a time, and throws at a reply that lacks the expected words. */
export async function sendAll(
  url: string,
  calls: Call[],
  expected: string,
  atOnce = 10,
): Promise<Load> {
  const agent = new Agent({ keepAlive: true });
  const waiting = calls.values();
  const times: number[] = [];
  async function caller() {
    for (const call of waiting) {
      const sentAt = performance.now();
      const reply = await text(await post(url, agent, call));
      times.push(performance.now() - sentAt);
      if (!reply.includes(expected)) throw new Error(`An unexpected reply: ${reply}`);
    }
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: atOnce }, caller));
  const perSecond = (1000 * calls.length) / (performance.now() - start);
  agent.destroy();
  times.sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor(share * times.length)]!;
  return { perSecond, medianMs: at(0.5), p99Ms: at(0.99) };
}

function post(url: string, agent: Agent, { body, token }: Call): Promise<IncomingMessage> {
  const headers = {
    'content-type': 'application/json',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers }, resolve).on('error', reject).end(body);
  });
}
