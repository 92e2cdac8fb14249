import { readFileSync } from 'node:fs';
import { shippedPath } from '../../extract/models.ts';
import type { Example, LearningTask } from '../../learn/classifier.ts';
import { formatModelFile } from '../../learn/model-file.ts';
import { trainModel } from '../../learn/train.ts';

export function readShippedExamples(task: LearningTask<string>): Example<string>[] {
  const path = shippedPath(task, 'jsonl');
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  return lines.map((line, index) => {
    const { text, label } = JSON.parse(line);
    if (typeof text === 'string' && task.labels.includes(label)) return { text, label };
    throw new Error(`${path}:${index + 1} needs a text and one of ${task.labels.join(', ')}.`);
  });
}

export function buildShippedModel(task: LearningTask<string>): string {
  return formatModelFile(task, trainModel(task, readShippedExamples(task)));
}
