# A lock.
vars idle waiting busy lock
rules
  idle >= 1 -> idle' = idle - 1, waiting' = waiting + 1;
  waiting in [1, 3], lock = 0 -> waiting' = waiting - 1, busy' = busy + 1, lock' = 1;
  true -> idle' = idle + waiting - 1, waiting' = 0;
init idle >= 1, waiting in [0, 2], busy = 0, lock = 0
target busy >= 2 lock = 2, idle in [0, 1]
invariants busy = 1, lock = 2
