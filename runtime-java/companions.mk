# weft-test.jar and weft-servlet.jar, with their source and Javadoc jars. They plug into libraries that the user
# supplies, and are compiled against the signatures in provided/, so that the build needs none of those libraries.

companion_jars = weft-test weft-servlet
companion_work = runtime-java/work/companions
companion_path = weft-runtime.jar:$(companion_work)/provided
provided_signatures := $(call files_under,runtime-java/provided,*.api)

noinst_DATA += weft-test.jar weft-servlet.jar
CLEANFILES += $(foreach jar,$(companion_jars),$(jar).jar $(jar)-sources.jar $(jar)-javadoc.jar)

$(companion_work)/provided.stamp: $(provided_signatures) runtime-java/provided/split.awk
	$(AM_V_at)rm -rf $(companion_work)/provided && $(MKDIR_P) $(companion_work)/provided
	$(AM_V_at)$(AWK) -v folder=$(companion_work)/provided -f $(srcdir)/runtime-java/provided/split.awk \
	    $(provided_signatures)
	$(AM_V_GEN)$(JAVAC) $(JAVA_RELEASE) -Xlint:-options -d $(companion_work)/provided $(companion_work)/provided/*.java
	$(AM_V_at)rm $(companion_work)/provided/*.java && touch $@

weft-test.jar weft-test-sources.jar weft-test-javadoc.jar: $(call files_under,runtime-java/test-support,*)
weft-servlet.jar weft-servlet-sources.jar weft-servlet-javadoc.jar: $(call files_under,runtime-java/servlet,*)

weft-test.jar weft-servlet.jar: weft-%.jar: $(companion_work)/provided.stamp weft-runtime.jar
	$(AM_V_at)rm -rf $(companion_work)/$*/jar && $(MKDIR_P) $(companion_work)/$*/jar/META-INF
	$(AM_V_at)$(JAVAC) $(JAVAC_FLAGS) -cp $(companion_path) -d $(companion_work)/$*/jar $(filter %.java,$^)
	$(AM_V_at)./weft -q -cp $(companion_path) -d $(companion_work)/$*/jar $(companion_work)/$*/jar
	$(AM_V_at)$(foreach folder,$(wildcard $(srcdir)/runtime-java/$(subst test,test-support,$*)/resources/*),cp -R $(folder) $(companion_work)/$*/jar;)
	$(AM_V_at)cp $(srcdir)/LICENSE $(companion_work)/$*/jar/META-INF
	$(AM_V_GEN)$(PACK_JAR) $@ $(companion_work)/$*/jar 'Automatic-Module-Name: weft.$*' \
	    'Implementation-Title: weft-$*' 'Implementation-Version: $(VERSION)'

weft-test-sources.jar weft-servlet-sources.jar: weft-%-sources.jar:
	$(AM_V_at)rm -rf $(companion_work)/$*/sources && $(MKDIR_P) $(companion_work)/$*
	$(AM_V_at)cp -R $(srcdir)/runtime-java/$(subst test,test-support,$*)/src $(companion_work)/$*/sources
	$(AM_V_GEN)$(PACK_JAR) $@ $(companion_work)/$*/sources

weft-test-javadoc.jar weft-servlet-javadoc.jar: weft-%-javadoc.jar: $(companion_work)/provided.stamp weft-runtime.jar
	$(AM_V_at)rm -rf $(companion_work)/$*/javadoc
	$(AM_V_GEN)$(JAVADOC) $(JAVA_RELEASE) -quiet -notimestamp -encoding UTF-8 -Xdoclint:all,-missing \
	    -cp $(companion_path) -d $(companion_work)/$*/javadoc $(filter %.java,$^)
	$(AM_V_at)$(PACK_JAR) $@ $(companion_work)/$*/javadoc
