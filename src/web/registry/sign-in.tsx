import type { ReactNode } from 'react';
import type { SignInProblem } from '../../server/registry/access/sign-in.ts';
import { Panel } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { rememberPlace } from './use-place.ts';

export type Absence = 'ended' | 'signed-out';

const ABSENCES: Record<Absence, string> = {
  ended: 'Your session has ended.',
  'signed-out': 'You have signed out of the registry.',
};

const PROBLEMS = new Map<string | null, string>(
  Object.entries({
    'no-role':
      'Your account lacks the role that opens the registry. Ask your administrator for it.',
    expired: 'The sign-in took too long, or this browser keeps no cookies. Try again.',
    failed: 'The sign-in did not succeed. If it fails again, Gleaner’s log has the cause.',
    unreachable: 'Gleaner cannot reach the sign-in service. Try again in a moment.',
  } satisfies Record<SignInProblem, string>),
);

interface SignInProps {
  readonly url?: string;
  readonly absence?: Absence;
}

export function SignIn({ url, absence }: SignInProps): ReactNode {
  const problem = PROBLEMS.get(new URLSearchParams(location.search).get('problem'));
  return (
    <div className="sign-in">
      <Panel title="Sign in to the registry">
        {absence && <Notice>{ABSENCES[absence]}</Notice>}
        {!absence && problem && <Notice tone="bad">{problem}</Notice>}
        <p className="muted">It lists many patients. Every view and change is recorded.</p>
        <div className="row">
          <a className="button primary" href={url} onClick={rememberPlace}>
            Sign in
          </a>
        </div>
      </Panel>
    </div>
  );
}
