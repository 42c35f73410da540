# What is installed besides the command and the library.

# The page takes its commands and options from the command's own help.
man_MANS = msrc.1
CLEANFILES = msrc.1
EXTRA_DIST += share/manual.sh share/msrc.1.in
msrc.1: msrc$(EXEEXT) share/manual.sh share/msrc.1.in Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/share/manual.sh ./msrc$(EXEEXT) '$(docdir)' '$(pkgdatadir)' \
	  <$(srcdir)/share/msrc.1.in >$@.new && mv $@.new $@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = share/completions/msrc

vimdir = $(datadir)/vim/vimfiles
vimsyntaxdir = $(vimdir)/syntax
vimdetectdir = $(vimdir)/ftdetect
vimplugindir = $(vimdir)/ftplugin
dist_vimsyntax_DATA = share/vim/syntax/msr.vim
dist_vimdetect_DATA = share/vim/ftdetect/msr.vim
dist_vimplugin_DATA = share/vim/ftplugin/msr.vim

textmatedir = $(pkgdatadir)/textmate
dist_textmate_DATA = share/textmate/msr.tmLanguage.json share/textmate/package.json

exampledir = $(pkgdatadir)/examples
dist_example_DATA = examples/semaphore.c

# Whole folders, so that a new model or page needs no entry here.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)'
	cp -R $(srcdir)/specs '$(DESTDIR)$(pkgdatadir)'
	cp -R $(srcdir)/docs $(srcdir)/README.md '$(DESTDIR)$(docdir)'
	chmod -R u+w,go=rX '$(DESTDIR)$(pkgdatadir)/specs' '$(DESTDIR)$(docdir)/docs' \
	  '$(DESTDIR)$(docdir)/README.md'

uninstall-local:
	rm -rf '$(DESTDIR)$(pkgdatadir)/specs' '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/README.md'
