autocmd BufNewFile,BufRead *.msr setfiletype msr
