// The library: text in, findings out. It loads no server, database or command line.
export { extractFindings, extractorVersion } from './extract/index.ts';
export { loadModels, ModelFileError, modelFilesFrom } from './extract/models.ts';
export { DOCUMENT_KINDS } from './extract/findings.ts';

export type { Finding, Span } from './extract/finding.ts';
export type { DocumentKind, FindingKey, Findings, SourceText } from './extract/findings.ts';
export type { ModelFiles, Models } from './extract/models.ts';
export type * from './extract/mortality/findings.ts';
export type * from './extract/prostate/findings.ts';
export type * from './extract/tobacco/findings.ts';
export type { Classifier, Prediction } from './learn/classifier.ts';
