" The .msr language of msrc.
if exists('b:current_syntax')
  finish
endif

" Keywords may serve as names, so one with arguments is a predicate.
syntax match msrStatement /\v<(domain|const|enum|pred|define|initial|rule|unsafe|reachable|never|bound)>\(@!/
syntax match msrStatement /\v<shared>\ze\s+\u/
syntax match msrClause /\v<(unless|each|fresh|with|key)>\(@!/
syntax match msrSort /\v<(int|nat|real|bool|id)>\(@!/
syntax keyword msrValue empty true false
syntax keyword msrConnective and or not
syntax match msrName /\v<\u\w*'*/
syntax match msrNumber /\v<\d+(\.\d+)?>/
syntax match msrArrow /->\|→\|⟶/
syntax match msrLabel /\v\[("([^"\\]|\\.)*"|[^]"]*)\]/
syntax region msrQuoted start=/"/ skip=/\\./ end=/"/ oneline
syntax match msrComment /\v(#|\/\/).*/ contains=@Spell

highlight default link msrStatement Statement
highlight default link msrClause Keyword
highlight default link msrSort Type
highlight default link msrValue Boolean
highlight default link msrConnective Operator
highlight default link msrName Constant
highlight default link msrNumber Number
highlight default link msrArrow Operator
highlight default link msrLabel Identifier
highlight default link msrQuoted String
highlight default link msrComment Comment

let b:current_syntax = 'msr'
