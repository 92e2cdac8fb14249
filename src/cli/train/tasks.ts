import { cancerDeathTask } from '../../extract/mortality/cancer-death-task.ts';
import { marginTask } from '../../extract/prostate/margin-task.ts';
import { smokingTask } from '../../extract/tobacco/status-task.ts';
import type { LearningTask } from '../../learn/classifier.ts';

export const TASKS: readonly LearningTask<string>[] = [marginTask, smokingTask, cancerDeathTask];
