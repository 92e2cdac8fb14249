import { expect, test } from '@jest/globals';
import { FhirError } from '../../src/fhir/errors.ts';
import { recordingLogger } from '../support/scripted-server.ts';

test("a library's error keeps its class, code and frames, and loses what it quotes", () => {
  const { log, lines } = recordingLogger();
  const cause = new SyntaxError('MARKER');
  const message = 'Unexpected "MARKER\n    at MARKER:10:30\n"';
  const error = Object.assign(new TypeError(message, { cause }), { code: 'E1', detail: 'MARKER' });
  log.error({ err: error }, 'Failed');
  log.error({ err: error });
  log.error({ error }, 'Failed');
  log.child({ job: 1 }).error(error);
  log.error({ err: 'MARKER' }, 'Failed');

  expect(lines).toHaveLength(5);
  expect(lines.join()).not.toContain('MARKER');
  const { err, level } = JSON.parse(lines[0]);
  expect(level).toBe('error');
  expect(err).toMatchObject({ type: 'TypeError', code: 'E1', cause: { type: 'SyntaxError' } });
  expect(err.stack[0]).toContain('log.test.ts');
});

test('our own errors keep their message', () => {
  const { log, lines } = recordingLogger();
  log.warn({ err: new FhirError('forbidden', 'The server answered 403.') }, 'Refused');
  expect(JSON.parse(lines[0]).err.message).toBe('The server answered 403.');
});
