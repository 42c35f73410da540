" Comments, and :make with its errors in the quickfix list.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:#,:// commentstring=#\ %s
setlocal makeprg=msrc\ check\ %:S errorformat=%f:%l:%c:\ %t%*[a-z]:\ %m
let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< errorformat<'
