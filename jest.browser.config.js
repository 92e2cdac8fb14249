import config from './jest.config.js';

export default { ...config, roots: ['test/browser'], testPathIgnorePatterns: [], maxWorkers: 1 };
