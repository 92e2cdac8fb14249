/** An error as RFC 6749 names them, such as "invalid_grant". */
export class OAuthError extends Error {
  readonly code: string;

  constructor(code: string, description: string) {
    super(description);
    this.code = code;
  }

  toJSON(): Record<string, string> {
    return { error: this.code, error_description: this.message };
  }
}

export function required(parameters: URLSearchParams, name: string): string {
  const value = parameters.get(name);
  if (!value) throw new OAuthError('invalid_request', `${name} is missing`);
  return value;
}
