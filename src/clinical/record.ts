import type { DocumentKind, FindingKey } from '../extract/findings.ts';
import type { AnyFinding, QuotedFindings } from './quotes.ts';

export interface Demographics {
  readonly name?: string;
  readonly mrn?: string;
  readonly birthDate?: string;
  readonly deceased: boolean;
  /** The whole chart carries a restricted label. */
  readonly restricted?: true;
  readonly updatedAt?: string;
}

/** What a document says of itself, before its text is read. */
export interface DocumentHeader {
  /** Such as "DiagnosticReport/12". */
  readonly reference: string;
  readonly patientId: string;
  /** The clinical date or instant, as the resource gives it. */
  readonly date?: string;
  readonly title?: string;
  readonly kind?: DocumentKind;
  /** `meta.lastUpdated`, so that an old copy never overwrites a newer one. */
  readonly updatedAt?: string;
  readonly amended?: true;
  readonly restricted?: true;
  /** The documents that this one replaces. */
  readonly replaces?: readonly string[];
  /** Its order, procedure and encounter, which lead to the surgeon. */
  readonly links?: readonly string[];
}

export type DocumentState = 'read' | 'unread' | 'unreadable' | 'draft' | 'withdrawn';

export interface ReadingProblem {
  readonly code: string;
  /** Holds no patient text. */
  readonly message: string;
  readonly attempts: number;
  /** Absent when the cause cannot pass. */
  readonly retryAt?: string;
}

export interface ChartDocument extends DocumentHeader {
  readonly state: DocumentState;
  /** Changes whenever the resource changes in a way that matters. */
  readonly fingerprint: string;
  /** The version of the rules and models that read it. */
  readonly extractor?: string;
  /** The hash of the text that the findings' offsets index. */
  readonly textHash?: string;
  /** The FHIRPath of that text, when it stands in the resource word for word. */
  readonly textPath?: string;
  /** An unread or unreadable document keeps what it last gave. */
  readonly findings?: QuotedFindings;
  readonly problem?: ReadingProblem;
  /** The export on disk that withdrew it. */
  readonly withdrawnIn?: string;
}

export type Fact =
  /** It says nothing now, and is kept so that an old copy cannot bring back what it once said. */
  | {
      readonly kind: 'void';
      /** Cancelled, refuted or deleted, and not merely unconfirmed or still to come. */
      readonly isFinal: boolean;
      /** The export on disk that made it so. */
      readonly withdrawnIn?: string;
    }
  | { readonly kind: 'smoking'; readonly findings: QuotedFindings }
  | { readonly kind: 'lung-cancer' | 'chest-ct' | 'screening-order' | 'appointment' }
  | { readonly kind: 'hospice'; readonly ongoing: boolean }
  | {
      readonly kind: 'operation' | 'order';
      /** Who operated, or who ordered the examination. */
      readonly person: Person;
      readonly links: readonly string[];
    }
  | {
      readonly kind: 'cause-of-death';
      readonly part: 'I' | 'II';
      readonly line?: number;
      readonly text: string;
    };

export interface Person {
  readonly reference?: string;
  readonly name?: string;
}

/** What one structured resource says that bears on a decision. */
export type ChartFact = Fact & {
  readonly reference: string;
  readonly patientId: string;
  readonly date?: string;
  readonly restricted?: true;
  readonly updatedAt?: string;
};

interface Signed {
  readonly id: string;
  readonly patientId: string;
  readonly author: string;
  /** An instant. */
  readonly at: string;
}

/** A person's verdict on one finding of one document. */
export interface Review extends Signed {
  readonly action: 'confirm' | 'correct' | 'reject';
  readonly reference: string;
  readonly key: FindingKey;
  /** The text and the finding as the person saw them. */
  readonly textHash: string;
  readonly original: AnyFinding;
  /** The right value, for `correct`. */
  readonly value?: unknown;
  /** The extractor had missed it, so `original` is the person's own. */
  readonly isAdded?: true;
}

/** A smoking history that a person entered. */
export interface Entry extends Signed {
  readonly action: 'enter';
  readonly findings: QuotedFindings;
  /** Taken back as a mistake, after which it says nothing. */
  readonly withdrawn?: { readonly author: string; readonly at: string };
}

export type Correction = Review | Entry;

/** An overridden card stays away until the instant `until`. */
export interface Silence {
  readonly topic: string;
  readonly until: string;
}

/** Everything that Gleaner knows of one patient. */
export interface PatientRecord {
  readonly id: string;
  /** Absent until the Patient resource has been seen. */
  readonly demographics?: Demographics;
  readonly documents: readonly ChartDocument[];
  readonly facts: readonly ChartFact[];
  readonly corrections: readonly Correction[];
  readonly silences: readonly Silence[];
}
