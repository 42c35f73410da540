vars x y
rules x >= 2 -> y' = y + x + 99999999999; -> x' = 0;
init x = 3, y = 0
target y >= 7
