import type { ChartDocument, ChartFact, PatientRecord } from '../../clinical/record.ts';
import { countChanges, noChanges, saveChanges, type Changes } from '../../store/changes.ts';
import type { Database } from '../../store/index.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Known } from './compare.ts';

/** A stored record with what one reading has learnt laid over it. */
export class WorkingRecord {
  readonly stored: StoredRecord;
  readonly #documents: Map<string, ChartDocument>;
  readonly #facts: Map<string, ChartFact>;
  #demographics: PatientRecord['demographics'];
  #unsaved = noChanges();
  #saving: Promise<unknown> = Promise.resolve();
  #hasChanged = false;
  #isChecked = false;
  #isSavedAsChecked: boolean;

  constructor(stored: StoredRecord) {
    this.stored = stored;
    this.#isSavedAsChecked = !stored.isUnchecked;
    this.#demographics = stored.demographics;
    this.#documents = new Map(stored.documents.map((document) => [document.reference, document]));
    this.#facts = new Map(stored.facts.map((fact) => [fact.reference, fact]));
  }

  get hasChanged(): boolean {
    return this.#hasChanged;
  }

  /** The very object that was stored, while nothing has changed. */
  get record(): PatientRecord {
    if (!this.#hasChanged) return this.stored;
    const demographics = this.#demographics;
    return {
      ...this.stored,
      demographics,
      documents: [...this.#documents.values()],
      facts: [...this.#facts.values()],
    };
  }

  known(reference: string): Known {
    return {
      demographics: this.#demographics,
      document: this.#documents.get(reference),
      fact: this.#facts.get(reference),
    };
  }

  apply(changes: Changes): void {
    if (countChanges(changes) === 0) return;
    this.#hasChanged = true;
    for (const [id, demographics] of changes.demographics) {
      this.#demographics = demographics;
      this.#unsaved.demographics.set(id, demographics);
    }
    for (const [reference, document] of changes.documents) {
      this.#documents.set(reference, document);
      this.#unsaved.documents.set(reference, document);
    }
    for (const [reference, fact] of changes.facts) {
      this.#facts.set(reference, fact);
      this.#unsaved.facts.set(reference, fact);
    }
  }

  noteExclusionsListed(): void {
    this.#isChecked = true;
  }

  /** Saves run one after another, so a later state never lands before an earlier one. */
  async save(db: Database): Promise<void> {
    const hasChanges = countChanges(this.#unsaved) > 0;
    const isNowChecked = this.#isChecked && !this.#isSavedAsChecked;
    if (hasChanges || isNowChecked) {
      const changes = { ...this.#unsaved, checked: isNowChecked ? [this.stored.id] : [] };
      this.#isSavedAsChecked ||= isNowChecked;
      this.#unsaved = noChanges();
      this.#saving = this.#saving.then(() => saveChanges(db, changes, { isUnchecked: true }));
    }
    await this.#saving;
  }
}
