import { existsSync } from 'node:fs';
import type { LearningTask } from '../learn/classifier.ts';
import { loadModel, loadModelLazily, type Model } from '../learn/load-model.ts';
import { packageFile } from '../package/files.ts';
import { cancerDeathTask, type CancerDeathLabel } from './mortality/cancer-death-task.ts';
import { loadSiteTerms, type SiteLexicon } from './mortality/site-terms.ts';
import { marginTask, type MarginLabel } from './prostate/margin-task.ts';
import { smokingTask, type SmokingLabel } from './tobacco/status-task.ts';

export { ModelFileError } from '../learn/model-file.ts';

/** What the extractors read with. Where a classifier is left out, the rules decide alone. */
export interface Models {
  readonly margin?: Model<MarginLabel>;
  readonly smoking?: Model<SmokingLabel>;
  readonly cancerDeath?: Model<CancerDeathLabel>;
  readonly neoplasmTerms?: SiteLexicon;
}

/** Paths of a site's own files, which replace the shipped ones. */
export interface ModelFiles {
  readonly margin?: string;
  readonly smoking?: string;
  readonly cancerDeath?: string;
  readonly neoplasmTerms?: string;
}

export const MODEL_SETTINGS = {
  margin: 'GLEANER_MARGIN_MODEL',
  smoking: 'GLEANER_SMOKING_MODEL',
  cancerDeath: 'GLEANER_CANCER_DEATH_MODEL',
  neoplasmTerms: 'GLEANER_NEOPLASM_TERMS',
} as const satisfies Record<keyof ModelFiles, string>;

export function modelFilesFrom(env: Readonly<Record<string, string | undefined>>): ModelFiles {
  const paths = Object.entries(MODEL_SETTINGS).map(([key, setting]) => [key, env[setting]]);
  return Object.fromEntries(paths.filter(([, path]) => path));
}

interface ModelSettings {
  readonly marginModel?: string;
  readonly smokingModel?: string;
  readonly cancerDeathModel?: string;
  readonly neoplasmTerms?: string;
}

export function modelFilesOf(settings: ModelSettings): ModelFiles {
  return {
    margin: settings.marginModel,
    smoking: settings.smokingModel,
    cancerDeath: settings.cancerDeathModel,
    neoplasmTerms: settings.neoplasmTerms,
  };
}

/** A site's files are checked at once and throw `ModelFileError`; shipped ones load on first use. */
export function loadModels(files: ModelFiles = {}): Models {
  return {
    margin: siteOrShipped(marginTask, files.margin),
    smoking: siteOrShipped(smokingTask, files.smoking),
    cancerDeath: siteOrShipped(cancerDeathTask, files.cancerDeath),
    neoplasmTerms: files.neoplasmTerms ? loadSiteTerms(files.neoplasmTerms) : undefined,
  };
}

export function shippedPath(task: LearningTask<string>, extension: 'json' | 'jsonl'): string {
  return packageFile(`models/${task.name}.${extension}`);
}

function siteOrShipped<Label extends string>(
  task: LearningTask<Label>,
  sitePath: string | undefined,
): Model<Label> | undefined {
  if (sitePath) return loadModel(task, sitePath);
  const path = shippedPath(task, 'json');
  return existsSync(path) ? loadModelLazily(task, path) : undefined;
}
