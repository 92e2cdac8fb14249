import { expect, jest, test } from '@jest/globals';

test('a user id with no account is named by its number', async () => {
  jest.unstable_mockModule('node:os', () => ({
    userInfo() {
      throw new Error('uv_os_get_passwd returned ENOENT');
    },
  }));
  const { operator } = await import('../../src/cli/operator.ts');
  expect(operator()).toMatch(/^user \w+ at the command line$/);
});
