"""Cases with published answers that the project may not ship, where a copy lies beside the checkout."""

import unittest

from harness import PROBLEMS, ROOT, GridcheckTest

CASES = ROOT.parent / "shared" / "cases"


@unittest.skipUnless(CASES.is_dir(), "no published cases here")
class PublishedCasesTest(GridcheckTest):
    def test_solvers_and_oracles_give_the_published_answers(self):
        for problem in PROBLEMS:
            cases = sorted((CASES / problem).glob("*.in"))
            self.assertTrue(cases)
            for case in cases:
                for oracle in ((), ("--oracle",)):
                    answer = self.gridcheck("solve", problem, case, *oracle).stdout
                    self.assertEqual(answer.split(), case.with_suffix(".ans").read_text().split(), (case, oracle))


if __name__ == "__main__":
    unittest.main()
