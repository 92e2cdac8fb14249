import { STAFF } from '../../patients/staff.ts';

export interface User {
  /** Also the id of their Practitioner. */
  readonly id: string;
  readonly name: string;
  readonly roles: readonly string[];
}

/** Who can sign in. */
export const USERS: readonly User[] = [
  { id: 'demo-registrar', name: STAFF['demo-registrar'], roles: ['gleaner-registry'] },
  { id: 'demo-clinician', name: STAFF['demo-clinician'], roles: [] },
  { id: 'demo-surgeon-1', name: STAFF['demo-surgeon-1'], roles: [] },
];

export const DEFAULT_USER_ID = 'Practitioner/demo-clinician';

/** A launch may name any Practitioner, by id or by reference; one who is not listed has no role. */
export function userOf(userId: string): User {
  const id = userId.replace(/^Practitioner\//, '');
  return USERS.find((user) => user.id === id) ?? { id, name: id, roles: [] };
}
