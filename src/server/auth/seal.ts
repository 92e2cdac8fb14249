import { EncryptJWT, errors, jwtDecrypt } from 'jose';
import type { Database } from '../../store/index.ts';
import { sharedSecret } from '../../store/secrets.ts';

/** Lets a browser carry what it may neither read nor change, to any process of Gleaner. */
export interface Seal<Content> {
  close(content: Content, expiresAt: number): Promise<string>;
  /** Gives nothing for what has expired, or was not closed by this seal. */
  open(sealed: string): Promise<Content | undefined>;
}

/** Each purpose has its own key, so that one kind of ticket never passes for another. */
export async function createSeal<Content>(db: Database, purpose: string): Promise<Seal<Content>> {
  const key = await sharedSecret(db, purpose);
  return {
    close: (content, expiresAt) =>
      new EncryptJWT({ content })
        .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
        .setExpirationTime(new Date(expiresAt))
        .encrypt(key),
    async open(sealed) {
      try {
        const options = {
          keyManagementAlgorithms: ['dir'],
          contentEncryptionAlgorithms: ['A256GCM'],
        };
        return (await jwtDecrypt<{ content: Content }>(sealed, key, options)).payload.content;
      } catch (error) {
        if (error instanceof errors.JOSEError) return undefined;
        throw error;
      }
    },
  };
}
