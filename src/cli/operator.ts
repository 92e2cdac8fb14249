import { userInfo } from 'node:os';

/** Who ran a command, for the audit trail. */
export function operator(): string {
  return `${userName()} at the command line`;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // Containers often run under a user id that has no account.
    return `user ${process.getuid?.() ?? 'unknown'}`;
  }
}
